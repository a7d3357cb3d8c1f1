package storetest

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/assay-verify/assay/lambda/internal/access"
	"github.com/assay-verify/assay/lambda/internal/awstest"
	"github.com/assay-verify/assay/lambda/internal/dynamo"
	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// The fixture holds the items that version 0.1.0 wrote for one upload and one token, and what it gave its caller for them.
func TestATableOfVersion1Opens(t *testing.T) {
	if testing.Short() {
		t.Skip("a short run starts no AWS stack")
	}
	var stored struct {
		Items  []json.RawMessage
		Result result.Result
		Token  string
	}
	text, err := os.ReadFile("testdata/table-version1.json")
	must(t, err)
	must(t, json.Unmarshal(text, &stored))
	stack := awstest.Start(t, "../../../template.yaml")
	for _, raw := range stored.Items {
		item, err := attributevalue.UnmarshalMapJSON(raw)
		must(t, err)
		_, err = dynamodb.NewFromConfig(stack.Moto).PutItem(t.Context(), &dynamodb.PutItemInput{TableName: aws.String(awstest.Table), Item: item})
		must(t, err)
	}
	table, want := dynamo.NewTable(stack.Moto, awstest.Table), stored.Result
	if got, err := table.List(t.Context(), result.Query{BundleDigest: want.BundleDigest, Limit: 2}); err != nil || !reflect.DeepEqual(got, []result.Result{want}) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	again, err := table.Begin(t.Context(), job.Upload{Key: want.Source, Version: "1"}, result.New(result.Running, want.Source))
	if err != nil || again.ID != want.ID {
		t.Errorf("the same upload gives %s, %v; want its result %s", again.ID, err, want.ID)
	}
	if name, err := access.Admit(t.Context(), table, stored.Token); err != nil || name == "" {
		t.Errorf("the token is not admitted: %v", err)
	}
}

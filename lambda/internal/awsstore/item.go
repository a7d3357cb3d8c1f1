package awsstore

import (
	"crypto/sha256"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// The table holds two kinds of item, both keyed by id: results, with the fields
// of their JSON form, and links, each of which leads from an upload to its result.
type item = map[string]types.AttributeValue

const linkSchema = "assay.upload-link/v1"

func text(s string) types.AttributeValue { return &types.AttributeValueMemberS{Value: s} }

func textOf(it item, attribute string) string {
	if value, ok := it[attribute].(*types.AttributeValueMemberS); ok {
		return value.Value
	}
	return ""
}

// linkID is part of the stored format: changing it gives old uploads a second result.
func linkID(u job.Upload) string {
	version := u.Version
	if version == "" {
		version = u.ETag
	}
	return fmt.Sprintf("upload:%x", sha256.Sum256([]byte(version+"\n"+u.Key)))
}

func encodeLink(u job.Upload, resultID string) item {
	return item{"schema": text(linkSchema), "id": text(linkID(u)), "result": text(resultID)}
}

func decodeLink(it item) (resultID string, err error) {
	return textOf(it, "result"), checkSchema(it, linkSchema)
}

func encodeResult(r result.Result) (item, error) {
	it, err := attributevalue.MarshalMapWithOptions(r, func(o *attributevalue.EncoderOptions) { o.TagKey = "json" })
	if err != nil {
		return nil, fmt.Errorf("encode result %s: %w", r.ID, err)
	}
	return it, nil
}

func decodeResult(it item) (result.Result, error) {
	var r result.Result
	if err := checkSchema(it, result.Schema); err != nil {
		return r, err
	}
	if err := attributevalue.UnmarshalMapWithOptions(it, &r, func(o *attributevalue.DecoderOptions) { o.TagKey = "json" }); err != nil {
		return r, fmt.Errorf("decode result %s: %w", textOf(it, "id"), err)
	}
	return r, nil
}

func checkSchema(it item, want string) error {
	if got := textOf(it, "schema"); got != want {
		return fmt.Errorf("item %s has the format %q, and this version of assay reads %s", textOf(it, "id"), got, want)
	}
	return nil
}

package dynamo

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

const linkSchema = "assay.upload-link/v1"

type link struct {
	Result string `json:"result"`
}

// Begin implements job.Records.
func (t *Table) Begin(ctx context.Context, u job.Upload, r result.Result) (result.Result, error) {
	record, err := encode(r.ID, r)
	if err != nil {
		return r, err
	}
	_, err = t.client.TransactWriteItems(ctx, &dynamodb.TransactWriteItemsInput{TransactItems: []types.TransactWriteItem{
		{Put: &types.Put{TableName: &t.name, ConditionExpression: aws.String("attribute_not_exists(id)"),
			Item: item{"schema": text(linkSchema), "id": text(u.Identity()), "result": text(r.ID)}}},
		{Put: &types.Put{TableName: &t.name, Item: record}},
	}})
	if err == nil {
		return r, nil
	}
	// Whatever made the write fail, an existing link leads to the upload's result.
	existing, err := get[link](ctx, t, u.Identity(), linkSchema, fmt.Errorf("begin a result: %w", err))
	if err != nil {
		return r, err
	}
	return t.Get(ctx, existing.Result)
}

// Advance implements job.Records.
func (t *Table) Advance(ctx context.Context, r result.Result, from result.State) (result.Result, error) {
	record, err := encode(r.ID, r)
	if err != nil {
		return r, err
	}
	put := &dynamodb.PutItemInput{TableName: &t.name, Item: record, ConditionExpression: aws.String("attribute_not_exists(id)")}
	if from != "" {
		put.ConditionExpression = aws.String("#state = :from")
		put.ExpressionAttributeNames, put.ExpressionAttributeValues = map[string]string{"#state": "state"}, item{":from": text(string(from))}
	}
	if _, err = t.client.PutItem(ctx, put); isConditionFailed(err) {
		return t.Get(ctx, r.ID)
	} else if err != nil {
		return r, fmt.Errorf("store result %s: %w", r.ID, err)
	}
	return r, nil
}

// Count adds to the progress of a result, unless it is final.
func (t *Table) Count(ctx context.Context, id string, hashed int64) error {
	_, err := t.client.UpdateItem(ctx, &dynamodb.UpdateItemInput{TableName: &t.name, Key: item{"id": text(id)},
		UpdateExpression: aws.String("ADD bytes_hashed :more"), ConditionExpression: aws.String("#state = :running"),
		ExpressionAttributeNames:  map[string]string{"#state": "state"},
		ExpressionAttributeValues: item{":running": text(string(result.Running)), ":more": &types.AttributeValueMemberN{Value: strconv.FormatInt(hashed, 10)}}})
	if err != nil && !isConditionFailed(err) {
		return fmt.Errorf("count the progress of %s: %w", id, err)
	}
	return nil
}

// Get implements job.Records.
func (t *Table) Get(ctx context.Context, id string) (result.Result, error) {
	return get[result.Result](ctx, t, id, result.Schema, result.ErrNotFound)
}

// List implements job.Records, by the narrowest index that the query allows.
func (t *Table) List(ctx context.Context, q result.Query) ([]result.Result, error) {
	indexes := [][2]string{{"source", q.Source}, {"bundle_digest", q.BundleDigest}, {"verdict", string(q.Verdict)}, {"state", string(q.State)}, {"schema", result.Schema}}
	index := indexes[slices.IndexFunc(indexes, func(index [2]string) bool { return index[1] != "" })]
	var found []result.Result
	for r, err := range query[result.Result](ctx, t, index[0], index[1], q.Before, result.Schema) {
		if err != nil {
			return nil, err
		}
		if q.Selects(r) {
			if found = append(found, r); len(found) == q.Limit {
				break
			}
		}
	}
	return found, nil
}

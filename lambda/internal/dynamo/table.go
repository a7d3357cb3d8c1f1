// Package dynamo keeps results, tokens and publications in one DynamoDB table.
//
// Every item is keyed by id and names its format in schema. There are four
// kinds: results, grants and publications, with the fields of their JSON form, and links, each
// of which leads from an upload to its result.
package dynamo

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/assay-verify/assay/lambda/internal/result"
)

type item = map[string]types.AttributeValue

// Table is the table of one deployment.
type Table struct {
	client *dynamodb.Client
	name   string
}

// NewTable returns the table of that name.
func NewTable(cfg aws.Config, name string) *Table { return &Table{dynamodb.NewFromConfig(cfg), name} }

func text(s string) types.AttributeValue { return &types.AttributeValueMemberS{Value: s} }

func textOf(it item, attribute string) string {
	if value, ok := it[attribute].(*types.AttributeValueMemberS); ok {
		return value.Value
	}
	return ""
}

func encode(id string, value any) (item, error) {
	it, err := attributevalue.MarshalMapWithOptions(value, func(o *attributevalue.EncoderOptions) { o.TagKey = "json" })
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", id, err)
	}
	it["id"] = text(id)
	return it, nil
}

func decode[T any](it item, schema string) (value T, err error) {
	if err := result.CheckSchema(textOf(it, "id"), textOf(it, "schema"), schema); err != nil {
		return value, err
	}
	return value, attributevalue.UnmarshalMapWithOptions(it, &value, func(o *attributevalue.DecoderOptions) { o.TagKey = "json" })
}

// get returns notFound where there is no such item.
func get[T any](ctx context.Context, t *Table, id, schema string, notFound error) (none T, _ error) {
	got, err := t.client.GetItem(ctx, &dynamodb.GetItemInput{TableName: &t.name, Key: item{"id": text(id)}, ConsistentRead: aws.Bool(true)})
	if err != nil {
		return none, fmt.Errorf("get %s: %w", id, err)
	}
	if got.Item == nil {
		return none, notFound
	}
	return decode[T](got.Item, schema)
}

// create stores a new item. If the item exists, the error satisfies isConditionFailed.
func (t *Table) create(ctx context.Context, id string, value any) error {
	it, err := encode(id, value)
	if err == nil {
		_, err = t.client.PutItem(ctx, &dynamodb.PutItemInput{TableName: &t.name, Item: it, ConditionExpression: aws.String("attribute_not_exists(id)")})
	}
	return err
}

// remove returns notFound where there is no such item.
func (t *Table) remove(ctx context.Context, id string, notFound error) error {
	_, err := t.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{TableName: &t.name, Key: item{"id": text(id)}, ConditionExpression: aws.String("attribute_exists(id)")})
	if isConditionFailed(err) {
		return notFound
	}
	return err
}

// query yields the items whose attribute has a value, by descending id. The template has an index for each attribute
// that is queried. An index may lag behind the table for a moment.
func query[T any](ctx context.Context, t *Table, attribute, value, before, schema string) iter.Seq2[T, error] {
	// A page of the API has 100 results, and one more shows whether there is a next page.
	const pageSize = 101
	input := &dynamodb.QueryInput{
		TableName: &t.name, IndexName: aws.String("by-" + attribute), ScanIndexForward: aws.Bool(false), Limit: aws.Int32(pageSize),
		KeyConditionExpression:    aws.String("#key = :value"),
		ExpressionAttributeNames:  map[string]string{"#key": attribute},
		ExpressionAttributeValues: item{":value": text(value)},
	}
	if before != "" {
		input.KeyConditionExpression, input.ExpressionAttributeValues[":before"] = aws.String("#key = :value AND id < :before"), text(before)
	}
	return func(yield func(T, error) bool) {
		for pages := dynamodb.NewQueryPaginator(t.client, input); pages.HasMorePages(); {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield(*new(T), fmt.Errorf("query by %s: %w", attribute, err))
				return
			}
			for _, it := range page.Items {
				if !yield(decode[T](it, schema)) {
					return
				}
			}
		}
	}
}

func isConditionFailed(err error) bool {
	_, failed := errors.AsType[*types.ConditionalCheckFailedException](err)
	return failed
}

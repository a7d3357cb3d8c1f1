package awsstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/assay-verify/assay/lambda/internal/job"
	"github.com/assay-verify/assay/lambda/internal/result"
)

// sourceIndex is declared in template.yaml.
const sourceIndex = "by-source"

// Table holds the results of one bucket.
type Table struct {
	client *dynamodb.Client
	name   string
}

// NewTable returns the table of that name.
func NewTable(cfg aws.Config, name string) *Table {
	return &Table{client: dynamodb.NewFromConfig(cfg), name: name}
}

// Begin stores r as the upload's result unless it has one, and returns the one that it has then.
func (t *Table) Begin(ctx context.Context, u job.Upload, r result.Result) (result.Result, error) {
	record, err := encodeResult(r)
	if err != nil {
		return r, err
	}
	_, err = t.client.TransactWriteItems(ctx, &dynamodb.TransactWriteItemsInput{TransactItems: []types.TransactWriteItem{
		{Put: &types.Put{TableName: &t.name, Item: encodeLink(u, r.ID), ConditionExpression: aws.String("attribute_not_exists(id)")}},
		{Put: &types.Put{TableName: &t.name, Item: record}},
	}})
	if err == nil {
		return r, nil
	}
	// Whatever stopped the write, a link that exists names the upload's result.
	link, linkErr := t.getItem(ctx, linkID(u))
	if link == nil {
		return r, fmt.Errorf("begin the result of %q: %w", u.Key, errors.Join(err, linkErr))
	}
	id, err := decodeLink(link)
	if err != nil {
		return r, err
	}
	return t.Get(ctx, id)
}

// Finish stores r, unless a final result has its ID.
func (t *Table) Finish(ctx context.Context, r result.Result) error {
	record, err := encodeResult(r)
	if err != nil {
		return err
	}
	_, err = t.client.PutItem(ctx, &dynamodb.PutItemInput{
		TableName:           &t.name,
		Item:                record,
		ConditionExpression: aws.String("attribute_not_exists(finished)"),
	})
	var alreadyFinal *types.ConditionalCheckFailedException
	if err != nil && !errors.As(err, &alreadyFinal) {
		return fmt.Errorf("finish result %s: %w", r.ID, err)
	}
	return nil
}

// Get returns a result, or [result.ErrNotFound].
func (t *Table) Get(ctx context.Context, id string) (result.Result, error) {
	record, err := t.getItem(ctx, id)
	if err != nil {
		return result.Result{}, err
	}
	if record == nil {
		return result.Result{}, result.ErrNotFound
	}
	return decodeResult(record)
}

// List returns results, newest first. It reads an index, which may lag a moment behind [Table.Get].
func (t *Table) List(ctx context.Context, q result.Query) ([]result.Result, error) {
	condition, values := "#source = :source", item{":source": text(q.Source)}
	if q.Before != "" {
		condition += " AND id < :before"
		values[":before"] = text(q.Before)
	}
	pages := dynamodb.NewQueryPaginator(t.client, &dynamodb.QueryInput{
		TableName:                 &t.name,
		IndexName:                 aws.String(sourceIndex),
		KeyConditionExpression:    &condition,
		ExpressionAttributeNames:  map[string]string{"#source": "source"},
		ExpressionAttributeValues: values,
		ScanIndexForward:          aws.Bool(false),
		Limit:                     aws.Int32(int32(q.Limit)),
	})
	var found []result.Result
	for len(found) < q.Limit && pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, fmt.Errorf("list results: %w", err)
		}
		for _, record := range page.Items {
			r, err := decodeResult(record)
			if err != nil {
				return nil, err
			}
			found = append(found, r)
		}
	}
	return found[:min(len(found), q.Limit)], nil
}

// getItem returns nil if there is no such item.
func (t *Table) getItem(ctx context.Context, id string) (item, error) {
	got, err := t.client.GetItem(ctx, &dynamodb.GetItemInput{TableName: &t.name, Key: item{"id": text(id)}, ConsistentRead: aws.Bool(true)})
	if err != nil {
		return nil, fmt.Errorf("get item %s: %w", id, err)
	}
	return got.Item, nil
}

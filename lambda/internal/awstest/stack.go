// Package awstest runs stand-ins for AWS on loopback, for the length of a test:
// versitygw for S3, moto for DynamoDB, SQS, KMS and EventBridge, and Lambda's runtime emulator.
package awstest

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"go.yaml.in/yaml/v3"

	"github.com/assay-verify/assay/lambda/internal/job"
)

// The names of the stack's resources.
const (
	Bucket = "evidence"
	Table  = "results"
)

const (
	region    = "us-east-1"
	accessKey = "dummy"
	secretKey = "dummy-secret"
)

// Stack is a versioned bucket and a table.
type Stack struct {
	// Versity reaches S3, and Moto the other services.
	Versity, Moto aws.Config
}

// Start makes a stack whose table is that of the template at the given path.
func Start(t testing.TB, template string) *Stack {
	t.Helper()
	versity, moto := findTool(t, "versitygw"), findTool(t, "moto_server")

	versityAddress := freeAddress(t)
	serve(t, versityAddress, nil, versity, "--port", versityAddress, "--access", accessKey, "--secret", secretKey, "--quiet",
		"posix", "--versioning-dir", t.TempDir(), t.TempDir())
	motoAddress := freeAddress(t)
	host, port, err := net.SplitHostPort(motoAddress)
	must(t, err)
	serve(t, motoAddress, nil, moto, "--host", host, "--port", port)

	s := &Stack{Versity: configFor(versityAddress), Moto: configFor(motoAddress)}
	client := s3.NewFromConfig(s.Versity)
	_, err = client.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: aws.String(Bucket)})
	must(t, err)
	_, err = client.PutBucketVersioning(t.Context(), &s3.PutBucketVersioningInput{
		Bucket:                  aws.String(Bucket),
		VersioningConfiguration: &types.VersioningConfiguration{Status: types.BucketVersioningStatusEnabled},
	})
	must(t, err)
	_, err = dynamodb.NewFromConfig(s.Moto).CreateTable(t.Context(), tableOf(t, template))
	must(t, err)
	return s
}

// Put uploads an object.
func (s *Stack) Put(t testing.TB, key string, data []byte) job.Upload {
	t.Helper()
	return s.PutFrom(t, key, bytes.NewReader(data))
}

// PutFrom uploads an object that may be too large to hold.
func (s *Stack) PutFrom(t testing.TB, key string, content io.ReadSeeker) job.Upload {
	t.Helper()
	put, err := s3.NewFromConfig(s.Versity).PutObject(t.Context(), &s3.PutObjectInput{Bucket: aws.String(Bucket), Key: &key, Body: content})
	must(t, err)
	return job.Upload{Key: key, Version: aws.ToString(put.VersionId), ETag: strings.Trim(aws.ToString(put.ETag), `"`)}
}

// Delete removes one version of an object for good.
func (s *Stack) Delete(t testing.TB, u job.Upload) {
	t.Helper()
	_, err := s3.NewFromConfig(s.Versity).DeleteObject(t.Context(), &s3.DeleteObjectInput{Bucket: aws.String(Bucket), Key: &u.Key, VersionId: &u.Version})
	must(t, err)
}

// StartFunction runs a bootstrap program under a role, and returns the URL that invokes it.
func (s *Stack) StartFunction(t testing.TB, bootstrap string, role *Role, env ...string) string {
	t.Helper()
	env = append(env, s.Env(role.guard(t, s.Moto), role.guard(t, s.Versity))...)
	address := freeAddress(t)
	serve(t, address, env, findTool(t, "aws-lambda-rie"),
		"--runtime-interface-emulator-address", address, "--runtime-api-address", freeAddress(t), bootstrap)
	return "http://" + address + "/2015-03-31/functions/function/invocations"
}

// Env points a program's AWS SDK at two endpoints.
func (s *Stack) Env(moto, versity string) []string {
	return []string{"AWS_REGION=" + region, "AWS_ACCESS_KEY_ID=" + accessKey, "AWS_SECRET_ACCESS_KEY=" + secretKey,
		"AWS_EC2_METADATA_DISABLED=true", "AWS_ENDPOINT_URL=" + moto, "AWS_ENDPOINT_URL_S3=" + versity}
}

func configFor(address string) aws.Config {
	return aws.Config{
		Region:       region,
		Credentials:  credentials.NewStaticCredentialsProvider(accessKey, secretKey, ""),
		BaseEndpoint: aws.String("http://" + address),
	}
}

// tableOf relies on CloudFormation's properties of a table having the names of the API's.
func tableOf(t testing.TB, template string) *dynamodb.CreateTableInput {
	t.Helper()
	text, err := os.ReadFile(template)
	must(t, err)
	var parsed struct {
		Resources map[string]map[string]any `yaml:"Resources"`
	}
	must(t, yaml.Unmarshal(text, &parsed))
	properties, err := json.Marshal(parsed.Resources["Results"]["Properties"])
	must(t, err)
	table := &dynamodb.CreateTableInput{TableName: aws.String(Table)}
	must(t, json.Unmarshal(properties, table))
	return table
}

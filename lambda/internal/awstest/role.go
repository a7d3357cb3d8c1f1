package awstest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"go.yaml.in/yaml/v3"
)

// Role restricts a function to the actions and resources that the template allows it. It ignores conditions.
type Role struct {
	Name string
	// resources holds, for each action, the ends of the ARNs: what follows the bucket's or the table's name.
	resources map[string][]string
	used      sync.Map
}

// RoleOf reads a function's role from the template.
func RoleOf(t testing.TB, template, function string) *Role {
	t.Helper()
	text, err := os.ReadFile(template)
	must(t, err)
	var parsed struct {
		Resources map[string]struct {
			Properties struct {
				Policies []struct {
					Statement []struct {
						Action   []string  `yaml:"Action"`
						Resource yaml.Node `yaml:"Resource"`
					} `yaml:"Statement"`
				} `yaml:"Policies"`
			} `yaml:"Properties"`
		} `yaml:"Resources"`
	}
	must(t, yaml.Unmarshal(text, &parsed))
	role := &Role{Name: function, resources: map[string][]string{}}
	for _, statement := range parsed.Resources[function].Properties.Policies[0].Statement {
		for _, resource := range append(statement.Resource.Content, &statement.Resource) {
			_, end, _ := strings.Cut(resource.Value, "}/")
			for _, action := range statement.Action {
				if resource.Kind == yaml.ScalarNode {
					role.resources[action] = append(role.resources[action], end)
				}
			}
		}
	}
	return role
}

// Unused returns the actions that the role allows, and that no call has needed.
func (r *Role) Unused() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.resources)), func(action string) bool {
		_, used := r.used.Load(action)
		return used
	})
}

// guard starts a proxy for a service, which fails the test at any call that the role does not allow.
func (r *Role) guard(t testing.TB, service aws.Config) (address string) {
	target, err := url.Parse(*service.BaseEndpoint)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		action, resource := needOf(request)
		r.used.Store(action, true)
		if !slices.ContainsFunc(r.resources[action], func(allowed string) bool {
			prefix, isPattern := strings.CutSuffix(allowed, "*")
			return allowed == resource || isPattern && strings.HasPrefix(resource, prefix)
		}) {
			t.Errorf("the role of %s does not allow %s on %q", r.Name, action, resource)
		}
		proxy.ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// needOf returns the IAM action that a request needs, and the end of its resource's ARN.
func needOf(request *http.Request) (action, resource string) {
	if api, operation, ok := strings.Cut(request.Header.Get("X-Amz-Target"), "."); ok {
		body, _ := io.ReadAll(request.Body) // the service will complain
		request.Body = io.NopCloser(bytes.NewReader(body))
		var input struct{ IndexName string }
		if json.Unmarshal(body, &input) == nil && input.IndexName != "" {
			resource = "index/" + input.IndexName
		}
		services := map[string]string{"DynamoDB_20120810": "dynamodb:", "TrentService": "kms:", "AmazonSQS": "sqs:", "AWSEvents": "events:", "AWSStepFunctions": "states:"}
		// A transaction needs the rights of what it holds.
		return services[api] + strings.Replace(operation, "TransactWriteItems", "PutItem", 1), resource
	}
	resource = strings.TrimPrefix(strings.TrimPrefix(request.URL.Path, "/"+Bucket), "/")
	switch query := request.URL.Query(); {
	case request.Method == http.MethodPut || request.Method == http.MethodPost:
		return "s3:PutObject", resource
	case request.Method == http.MethodDelete:
		return "s3:DeleteObject", resource
	case query.Has("versions"):
		return "s3:ListBucketVersions", resource
	case query.Has("uploadId"):
		return "s3:ListMultipartUploadParts", resource
	case query.Has("versionId"):
		return "s3:GetObjectVersion", resource
	}
	return "s3:GetObject", resource
}

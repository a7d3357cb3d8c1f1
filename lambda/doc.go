// Package lambda runs assay's service inside your own program, as "assay serve"
// does. The service verifies the bundles of evidence that clients upload. For each
// it stores the report, and a signed receipt that others can check.
//
// [Open] starts a service that keeps all its data in one folder, and returns an
// [net/http.Handler]. Wrap that in [Guard] if a browser can reach it. [Tokens]
// manages who may call the service. [Backup], [Restore] and [Repair] look after
// its folder.
//
// To call a service, use [github.com/assay-verify/assay/lambda/client], which is
// far smaller than this package. To verify files without a service, use
// [github.com/assay-verify/assay/core].
//
// The package is named after AWS Lambda, where the same service runs as the
// program in the folder bootstrap. Only [AWSTokens] needs an AWS account.
package lambda

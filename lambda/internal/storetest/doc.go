// Package storetest holds the tests that the AWS and the local storage must both pass.
package storetest

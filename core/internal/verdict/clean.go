package verdict

import (
	"reflect"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/phrase/secret"
	"github.com/assay-verify/assay/core/report"
)

// Clean makes every string in a report fit to publish. It walks the whole value, so that a new field cannot be forgotten.
func Clean[R report.Report | report.Figures](r *R) { clean(reflect.ValueOf(r).Elem()) }

// CleanText gives valid UTF-8 that repeats no secret.
func CleanText(s string) string { return secret.Redact(phrase.Valid(s)) }

func clean(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if s := v.String(); s != "" {
			if cleaned := CleanText(s); cleaned != s {
				v.SetString(cleaned)
			}
		}
	case reflect.Pointer:
		if !v.IsNil() {
			clean(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			clean(v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			clean(v.Index(i))
		}
	}
}

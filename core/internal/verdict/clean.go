package verdict

import (
	"reflect"

	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/phrase/secret"
)

// clean makes every string in a report fit to publish: valid UTF-8, and no
// secret repeated. It walks the whole value, so that a new field cannot be forgotten.
func clean(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if cleaned := secret.Redact(phrase.Valid(v.String())); cleaned != v.String() {
			v.SetString(cleaned)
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

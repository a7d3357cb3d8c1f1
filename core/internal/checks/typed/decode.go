package typed

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/assay-verify/assay/core/internal/checks/check"
	"github.com/assay-verify/assay/core/internal/phrase"
	"github.com/assay-verify/assay/core/internal/syntax/tree"
)

// Breach is a field that does not fit the struct.
type Breach struct {
	At      check.Spot
	Message string
}

// Decode fills a struct from a tree, and holds the tree to the struct's tags as
// the generated schema does. No library reports the line of each breach, and a
// schema validator is too heavy for the page.
//
//   - A field is required unless its json tag has omitempty or omitzero. Then it may also be null.
//   - The jsonschema tag may have enum=, minimum=, maximum=, minItems=, pattern= and nullable.
//   - A time.Time is a string of RFC 3339. An any takes any value, as its tree.Node.
//   - A field of type tree.Node, tagged json:"-", gets the node of its struct, for the lines of findings.
func Decode(root tree.Node, into any) []Breach {
	var d decoder
	d.value(root, reflect.ValueOf(into).Elem(), "", nil)
	return d.breaches
}

const mostBreaches = 20

var (
	nodeType = reflect.TypeFor[tree.Node]()
	timeType = reflect.TypeFor[time.Time]()
	patterns sync.Map

	kindNames = map[tree.Kind]string{tree.Bool: "true or false", tree.Number: "a number", tree.String: "a string", tree.Array: "an array", tree.Object: "an object"}
	wantKinds = map[reflect.Kind]tree.Kind{reflect.Bool: tree.Bool, reflect.Int: tree.Number, reflect.Int64: tree.Number,
		reflect.Float64: tree.Number, reflect.String: tree.String, reflect.Slice: tree.Array, reflect.Map: tree.Object, reflect.Struct: tree.Object}
)

type decoder struct{ breaches []Breach }

func (d *decoder) breach(n tree.Node, format string, args ...any) {
	if len(d.breaches) < mostBreaches {
		d.breaches = append(d.breaches, Breach{check.Field(n), fmt.Sprintf(format, args...)})
	}
}

func (d *decoder) unfit(n tree.Node, path, wanted string) {
	shown := phrase.Clip(n.Raw(), 80)
	if n.Kind() >= tree.Array {
		shown = kindNames[n.Kind()]
	}
	d.breach(n, "%s is %s, and must be %s", path, shown, wanted)
}

func (d *decoder) value(n tree.Node, v reflect.Value, path string, rules []string) {
	switch {
	case v.Kind() == reflect.Interface:
		v.Set(reflect.ValueOf(n))
		return
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(n, v.Elem(), path, rules)
		return
	case v.Type() == timeType:
		t, err := time.Parse(time.RFC3339Nano, n.Text())
		if v.Set(reflect.ValueOf(t)); err != nil {
			d.unfit(n, path, "a time such as 2026-01-31T12:00:00Z")
		}
		return
	case n.Kind() != wantKinds[v.Kind()]:
		d.unfit(n, path, kindNames[wantKinds[v.Kind()]])
		return
	}

	number, _ := n.Float()
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(n.Raw() == "true")
	case reflect.String:
		v.SetString(n.Text())
	case reflect.Float64:
		v.SetFloat(number)
	case reflect.Int, reflect.Int64:
		if number != math.Trunc(number) || math.Abs(number) >= 1<<63 {
			d.unfit(n, path, "a whole number")
			return
		}
		v.SetInt(int64(number))
	case reflect.Slice:
		for element := range n.Children() {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			d.value(element, v.Index(v.Len()-1), path+"["+strconv.Itoa(v.Len()-1)+"]", nil)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for member := range n.Children() {
			element := reflect.New(v.Type().Elem()).Elem()
			d.value(member, element, join(path, member.Key()), nil)
			v.SetMapIndex(reflect.ValueOf(member.Key()), element)
		}
	default:
		d.fields(n, v, path)
	}
	d.apply(rules, n, v, path)
}

func (d *decoder) fields(n tree.Node, v reflect.Value, path string) {
	for field, value := range v.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		rules := strings.Split(field.Tag.Get("jsonschema"), ",")
		isOptional := options == "omitempty" || options == "omitzero"
		switch member := n.Get(name); {
		case field.Type == nodeType:
			value.Set(reflect.ValueOf(n))
		case field.Anonymous:
			d.fields(n, value, path)
		case name == "" || name == "-":
		case !member.Exists() && !isOptional:
			d.breach(n, "%s is missing", join(path, name))
		case !member.Exists(), member.Kind() == tree.Null && (isOptional || slices.Contains(rules, "nullable")):
		default:
			d.value(member, value, join(path, name), rules)
		}
	}
}

func (d *decoder) apply(rules []string, n tree.Node, v reflect.Value, path string) {
	var choices []string
	number, _ := n.Float()
	for _, rule := range rules {
		name, argument, _ := strings.Cut(rule, "=")
		bound, _ := strconv.ParseFloat(argument, 64) // only some rules have one
		switch {
		case name == "enum":
			choices = append(choices, argument)
		case name == "minimum" && (number < bound || math.IsNaN(number)):
			d.unfit(n, path, "at least "+argument)
		case name == "maximum" && number > bound:
			d.unfit(n, path, "at most "+argument)
		case name == "minItems" && float64(v.Len()) < bound:
			d.breach(n, "%s has %d elements, and must have at least %s", path, v.Len(), argument)
		case name == "pattern" && !pattern(argument).MatchString(n.Text()):
			d.unfit(n, path, "of the form "+argument)
		}
	}
	if choices != nil && !slices.Contains(choices, n.Text()) {
		d.unfit(n, path, "one of "+strings.Join(choices, ", "))
	}
}

func pattern(expression string) *regexp.Regexp {
	compiled, ok := patterns.Load(expression)
	if !ok {
		compiled, _ = patterns.LoadOrStore(expression, regexp.MustCompile(expression))
	}
	return compiled.(*regexp.Regexp)
}

func join(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

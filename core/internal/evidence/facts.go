package evidence

import "iter"

// Facts are what the first read keeps of a file for later: at most one value of each type.
type Facts []any

// Fact gives the file's fact of a type, or nil.
func Fact[T any](f *File) *T {
	if f == nil {
		return nil
	}
	return Kept[T](f.Facts)
}

// Kept gives the fact of a type, or nil.
func Kept[T any](facts Facts) *T {
	for _, fact := range facts {
		if value, ok := fact.(*T); ok {
			return value
		}
	}
	return nil
}

// Update changes the fact of a type, which starts as the zero value.
func Update[T any](facts *Facts, change func(*T)) {
	fact := Kept[T](*facts)
	if fact == nil {
		fact = new(T)
		*facts = append(*facts, fact)
	}
	change(fact)
}

// With yields the files that have a fact of a type, in the order of their paths.
func With[T any](b *Bundle) iter.Seq2[*File, *T] {
	return func(yield func(*File, *T) bool) {
		for _, f := range b.Files {
			if fact := Fact[T](f); fact != nil && !yield(f, fact) {
				return
			}
		}
	}
}

// Program uses each part of the runtime that reads the function table, or resumes a function.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"time"
)

type value struct{ n int }

func (v value) String() string { return fmt.Sprint("value ", v.n) }

// deep grows the stack, and collects while only its frames hold their values.
func deep(n int, above *int) int {
	local, held := n, slices.Repeat([]int{n}, 1+n%100)
	if n == 0 {
		runtime.GC()
		return 0
	}
	return deep(n-1, &local) + held[0] + *above
}

func recovered(f func()) (isError bool) {
	defer func() { _, isError = recover().(runtime.Error) }()
	f()
	return false
}

func main() {
	fmt.Println(deep(5000, new(int)))

	var none *value
	var list []int
	fmt.Println(recovered(func() { none.n++ }), recovered(func() { list[3]++ }), recovered(func() { list = make([]int, 1/len(list)) }), none)

	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for n := range 5 {
			time.Sleep(time.Millisecond)
			numbers <- n * n
		}
	}()
	for n := range numbers {
		list = append(list, -n)
	}
	fmt.Println(slices.Sorted(slices.Values(list)))

	made := reflect.MakeFunc(reflect.TypeFor[func(*value) string](), func(args []reflect.Value) []reflect.Value {
		deep(20000, new(int))
		return []reflect.Value{reflect.ValueOf(args[0].MethodByName("String").Interface().(func() string)())}
	})
	fmt.Println(made.Interface().(func(*value) string)(&value{7}))
}

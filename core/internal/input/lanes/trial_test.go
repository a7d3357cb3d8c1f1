package lanes

import (
	"fmt"
	"slices"
	"testing"
)

func TestTheTimingsDecideTheKernelForEachNumberOfMessages(t *testing.T) {
	two, eight, sixteen := &Kernel{name: "two", Lanes: 2}, &Kernel{name: "eight", Lanes: 8}, &Kernel{name: "sixteen", Lanes: 16}
	for _, c := range []struct {
		single  uint64
		timings []timing
		want    string
	}{
		{100, nil, "[]"},
		{0, []timing{{two, 0}}, "[]"},
		{100, []timing{{two, 190}, {eight, 900}}, "[]"},
		{100, []timing{{two, 110}, {eight, 700}}, "[two from 2]"},
		{100, []timing{{eight, 230}}, "[eight from 3]"},
		{100, []timing{{eight, 230}, {sixteen, 170}}, "[sixteen from 2]"},
		{100, []timing{{two, 195}, {sixteen, 750}}, "[sixteen from 9]"},
		{100, []timing{{two, 120}, {eight, 700}, {sixteen, 700}}, "[two from 2 sixteen from 12]"},
	} {
		var got []string
		if k := combine(c.single, c.timings); k != nil {
			for count := k.Fewest; count <= k.Lanes; count++ {
				if k.fastest[count] != k.fastest[count-1] {
					got = append(got, fmt.Sprint(k.fastest[count].name, " from ", count))
				}
			}
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("got %v, want %s", got, c.want)
		}
	}
}

func TestTheTrialTimesOnlySoundKernels(t *testing.T) {
	for _, k := range kernels {
		if !k.canRun {
			continue
		}
		if _, timings := trial(map[*Kernel]bool{k: true}); len(timings) != 1 || timings[0].kernel != k {
			t.Errorf("%s: got %v", k.name, timings)
		}
	}
}

func TestLittleWorkGetsNoKernel(t *testing.T) {
	if k := Fastest(minWork - 1); k != nil {
		t.Errorf("got %s", k.name)
	}
}

func TestCombinedKernelsAgreeWithTheStandardLibrary(t *testing.T) {
	// With these timings each kernel is the fastest for some numbers of messages.
	var timings []timing
	for _, k := range kernels {
		if k.canRun {
			timings = append(timings, timing{k, uint64(100 + 20*k.Lanes)})
		}
	}
	var messages [][]byte
	for i := range 2 * Most {
		messages = append(messages, noise[i:][:i*i*7%1500])
		for _, k := range slices.DeleteFunc([]*Kernel{combine(100, timings), Fastest(minWork)}, func(k *Kernel) bool { return k == nil }) {
			if err := compare(k, messages, func(blocks int) int { return blocks / 2 }); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// BenchmarkTrial shows what the trial costs, and what it chooses.
func BenchmarkTrial(b *testing.B) {
	chosen := map[string]int{}
	for b.Loop() {
		if k := combine(trial(isSound())); k != nil {
			chosen[fmt.Sprint(k.name, " from ", k.Fewest)]++
		} else {
			chosen[Off]++
		}
	}
	b.Log(chosen)
}

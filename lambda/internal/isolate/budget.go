package isolate

const (
	// LeastBudget is the budget below which even a small bundle may fail.
	LeastBudget   = 64 << 20
	assumedMemory = 8 << 30
)

// DefaultBudget divides the memory of the machine, or of its control group, evenly among the workers and their parent.
func DefaultBudget(workers int) int64 {
	return max(LeastBudget, min(machineMemory()/int64(workers+1), freeAddressSpace()))
}

package report

// Finding is one thing that a check found.
type Finding struct {
	// The ID of the check.
	Check string `json:"check"`
	// An error fails the bundle. A warning or a note informs a reviewer.
	Severity Severity `json:"severity" jsonschema:"enum=error,enum=warning,enum=note"`
	// The file that it is about; empty for the bundle as a whole.
	File string `json:"file"`
	// The line, counted from 1; 0 for the whole file.
	Line int `json:"line"`
	// What was found, and what follows from it.
	Message string `json:"message"`
	// What tells it from other findings of its check and file. It stays the same when the wording or the line changes.
	Identity string `json:"identity,omitempty"`
}

// Severity is how much a finding weighs.
type Severity string

// The severities, worst first.
const (
	// Error fails the bundle.
	Error Severity = "error"
	// Warning leaves the verdict alone, unless the policy requires no-warnings.
	Warning Severity = "warning"
	// Note only informs a reviewer.
	Note Severity = "note"
)

// Check tells how one check ended.
type Check struct {
	// The ID of the check.
	ID string `json:"id"`
	// Whether it held, found something, or was switched off by the policy.
	Outcome Outcome `json:"outcome" jsonschema:"enum=held,enum=found,enum=off"`
	// What its findings are, in a few words. Only a check that a program added has this.
	Title string `json:"title,omitempty"`
	// What to do about one of its findings. Only a check that a program added has this.
	Remedy string `json:"remedy,omitempty"`
}

// Outcome is how a check ended.
type Outcome string

// The outcomes of a check.
const (
	// Held means that the check found nothing wrong.
	Held Outcome = "held"
	// Found means that the check has findings.
	Found Outcome = "found"
	// Off means that the policy switched the check off.
	Off Outcome = "off"
)

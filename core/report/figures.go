package report

// FiguresSchema names the stored format of [Figures].
const FiguresSchema = "assay.figures/v1"

// Figures says, of every number that a bundle's write-ups and summaries state as a result, whether the data gives it.
type Figures struct {
	// The format of this document and its version.
	Schema string `json:"schema" jsonschema:"enum=assay.figures/v1"`
	// The version of the rules that produced this report.
	Rules string `json:"rules"`
	// The counts in plain words.
	Headline string `json:"headline"`
	// The figures of the whole bundle.
	Counts FigureCounts `json:"counts"`
	// Each file that states a figure, sorted by path.
	WriteUps []WriteUp `json:"write_ups"`
	// What differs, with a table that differs as a whole as one finding. A verification has the same findings.
	Findings []Finding `json:"findings"`
	// Every figure, sorted by source, line and column.
	Figures []Figure `json:"figures"`
	// What was left out, and why.
	Notes []string `json:"notes"`
}

// FigureCounts counts figures. Each stated one is in exactly one of the other counts.
type FigureCounts struct {
	// All figures.
	Stated int `json:"stated"`
	// Those that the data gives.
	Traced int `json:"traced"`
	// Those that follow from the write-up's other figures, which rest on no data.
	Consistent int `json:"consistent"`
	// Those for which the data, or the write-up's own arithmetic, gives another value.
	Differs int `json:"differs"`
	// Those that could not be compared. That is no accusation.
	Untraced int `json:"untraced"`
	// Those that a comment in the write-up exempts.
	Exempt int `json:"exempt"`
}

// WriteUp is one file that states figures.
type WriteUp struct {
	// Relative to the bundle's root.
	Path string `json:"path"`
	// Whether it is a data file, whose statistics were compared with their samples.
	IsSummary bool `json:"summary,omitempty"`
	// Its figures.
	Counts FigureCounts `json:"counts"`
}

// Figure is a number that a write-up or a summary states as a result.
type Figure struct {
	// The file that states it.
	Source string `json:"source"`
	// The line of the source, counted from 1.
	Line int `json:"line"`
	// The column of its sign or first digit, in code points from 1; 0 where the format keeps none.
	Column int `json:"column"`
	// The number as it is written, without its unit.
	Text string `json:"text"`
	// Its unit: the one that follows it, or else that of its heading or of the figure that it is paired with.
	Unit string `json:"unit,omitempty"`
	// What became of it.
	Status FigureStatus `json:"status" jsonschema:"enum=traced,enum=differs,enum=untraced"`
	// What it was compared with; empty where it is untraced.
	How Method `json:"how" jsonschema:"enum=,enum=value,enum=aggregate,enum=arithmetic"`
	// For an aggregate or arithmetic, what was computed, in words.
	Computed string `json:"computed,omitempty"`
	// Whether it is traced only to other figures of the write-up, which rest on no data.
	Consistent bool `json:"consistent,omitempty"`
	// Whether a comment in the write-up exempts it. It is then untraced.
	Exempt bool `json:"exempt,omitempty"`
	// The data file; empty for arithmetic.
	Target string `json:"target"`
	// The line of the value in that file, or of the first row of an aggregate.
	TargetLine int `json:"target_line"`
	// The column on that line, in code points from 1, where the format keeps one.
	TargetColumn int `json:"target_column,omitempty"`
	// The path of the value in that file, such as runs[2].p95_ms, or the column of an aggregate.
	Field string `json:"field"`
	// The value in the data's own unit, or in the figure's for arithmetic; null where there is no number.
	Value *float64 `json:"value" jsonschema:"nullable"`
	// That value in the figure's unit and about its precision, or what stands in the data in place of a number.
	Shown string `json:"shown,omitempty"`
	// The sentence or the row that it stands in, unless it is traced.
	Passage string `json:"passage,omitempty"`
	// The heading that it stands under.
	Section string `json:"section,omitempty"`
	// The first line of its table, where it stands in one.
	Table int `json:"table,omitempty"`
	// For one that differs, the identity of the finding that tells of it.
	Finding string `json:"finding,omitempty"`
	// The version of the data that it agreed with, where history has one.
	Earlier *Earlier `json:"earlier,omitempty"`
}

// FigureStatus is what became of a figure.
type FigureStatus string

// The statuses of a figure.
const (
	// Traced means that the data, or arithmetic on the write-up's other figures, gives this value.
	Traced FigureStatus = "traced"
	// Differs means that assay found what the figure refers to, and it has another value.
	Differs FigureStatus = "differs"
	// Untraced means that assay found nothing to compare it with. That does not make it wrong.
	Untraced FigureStatus = "untraced"
)

// Method is a way of getting a figure from the data.
type Method string

// The methods.
const (
	// ByValue compares the figure with one value in a data file.
	ByValue Method = "value"
	// ByAggregate compares it with a mean, a count or the like over several values.
	ByAggregate Method = "aggregate"
	// ByArithmetic compares it with what other figures give, such as their ratio.
	ByArithmetic Method = "arithmetic"
)

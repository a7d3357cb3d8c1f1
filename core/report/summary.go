package report

// Summary says what one document of a known format shows.
type Summary struct {
	// The document.
	File string `json:"file"`
	// The name of its format's schema.
	Kind string `json:"kind"`
	// What people call such a document.
	Title string `json:"title"`
	// One sentence on what it shows.
	Shows string `json:"shows"`
	// The model, the engine, the hardware and the headline figures, as far as it states them.
	Facts []Fact `json:"facts,omitempty"`
	// What it says that it does not show.
	Limits []string `json:"limits,omitempty"`
	// The files that it refers to and that are not here.
	Missing []string `json:"missing,omitempty"`
	// Its main figures.
	Tables []Table `json:"tables,omitempty"`
}

// Fact is one thing that a document states.
type Fact struct {
	// What it is, such as Model.
	Name string `json:"name"`
	// Its value, with the unit.
	Value string `json:"value"`
}

// Table holds figures of one unit. They are decimal strings, so that no float is in a report.
type Table struct {
	// What the figures are.
	Title string `json:"title"`
	// Their unit.
	Unit string `json:"unit"`
	// What the rows stand for.
	RowTitle string `json:"row_title"`
	// What the columns stand for.
	ColumnTitle string `json:"column_title"`
	// The columns' labels.
	Columns []string `json:"columns"`
	// The rows.
	Rows []Row `json:"rows"`
	// The least that each figure should be, where the document sets that.
	Floor string `json:"floor,omitempty"`
}

// Row is one row of a table.
type Row struct {
	// The row's label.
	Label string `json:"label"`
	// A plain decimal for each column, or an empty string where nothing was measured.
	Cells []string `json:"cells"`
}

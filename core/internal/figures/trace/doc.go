// Package trace finds, for each figure of a write-up, the value in the data that it stands for.
//
// # Method
//
// Among 100,000 values, any three digits occur somewhere, so a value that rounds to a figure proves little. The package
// adds up evidence in bits: a fact that is true by chance once in 2^n times is worth n bits. There are four kinds:
//
//   - Digits. A long figure rarely agrees with a value by chance, and a short or round one often does.
//   - Location. The write-up names the value's file, lies beside it, or has other figures from it.
//   - Lines. The other figures of the row are in the value's record, or those of the column are in its field.
//   - Names. The column's heading and the row's label match the value's keys, labels and file name.
//
// A figure is traced if a value agrees with it and the evidence leaves little room for chance. A figure differs if
// location, lines and names single out one value, and that value does not agree. Otherwise it stays untraced.
//
// # Example
//
//	| index | recall | QPS   |    flat.json: {"recall": 0.998, "qps": 412.6}
//	| flat  | 99.8%  | 412.6 |    hnsw.json: {"recall": 0.947, "qps": 3407.2}
//	| hnsw  | 97.4%  | 3,407 |
//
// No value rounds to 97.4%. But 3,407 in the same row comes from hnsw.json, 99.8% in the same column comes from a key
// recall, and both labels match. That singles out 0.947, so the figure differs.
//
// # Terms
//
//   - A value agrees with a figure if it rounds to the figure in some fitting unit.
//   - A candidate is a value that a figure may stand for, whether or not it agrees. A pool is a list of candidates.
//   - A candidate's rivals are the values that fit equally well. Their number is given in bits, so 10 bits is 1,024.
//   - A line is a row or a column, or in prose a sentence or a paragraph. The first is "across", the second "down".
//   - A group is values that belong together, such as one record. See [index.Group].
//   - A line's figures vote for the groups of their agreeing values. The votes of the others are a value's support.
//
// [Tracer.Trace] lists the steps in order. Single values come first, then aggregates of data columns, and then
// arithmetic on other figures. The weights are in weights.go.
package trace

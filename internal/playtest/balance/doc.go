// Package balance turns the tallies of a simulation into estimates, and writes them as text, CSV
// and HTML. Its types are also their JSON.
//
// [New] computes a [Report], in which each estimate is a [Figure] with a 95% confidence interval.
// The report is laid out once as a list of tables, which all three formats render.
//
// The files:
//
//	report.go          Report and its parts
//	estimate.go        rates, means and lifts, with their intervals
//	tables.go          the report as tables
//	text.go, csv.go    rendering for a terminal and a spreadsheet
//	html.go, chart.go  rendering as a page, with charts
package balance

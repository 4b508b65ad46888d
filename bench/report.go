package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

func printTables(out io.Writer, results []Result) {
	var b strings.Builder
	b.WriteString("Orrery's time over the other's; lower is better.\n\n")
	b.WriteString("| Work | Against | 1,024 | 16,384 | 262,144 | Target |\n|---|---|--:|--:|--:|---|\n")
	for _, r := range results {
		if r.Size == 0 && !r.Suite {
			fmt.Fprintf(&b, "| %s | %s | %s | %s | %s | %s |\n", r.Name, r.Contenders[1].Name,
				ratio(r.Times[sizes[0]]), ratio(r.Times[sizes[1]]), ratio(r.Times[sizes[2]]), r.verdict())
		}
	}
	printSuite(&b, results)
	b.WriteString("\n| Work | Against | Ratio | Target |\n|---|---|--:|---|\n")
	for _, r := range results {
		if r.Size != 0 {
			fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", r.Name, r.Contenders[1].Name, ratio(r.headline()), r.verdict())
		}
	}
	b.WriteString("\n| Work | Nanoseconds an entity, at 16,384 or the case's own size |\n|---|---|\n")
	for _, r := range results {
		var cells []string
		for i, t := range r.headline() {
			cells = append(cells, fmt.Sprintf("%s %.3g", r.Contenders[i].Name, t))
		}
		fmt.Fprintf(&b, "| %s | %s |\n", r.Name, strings.Join(cells, "; "))
	}
	_, _ = io.WriteString(out, b.String())
}

func ratio(times []float64) string {
	if times == nil {
		return ""
	}
	if r := times[0] / times[1]; r < 0.1 {
		return fmt.Sprintf("%.3f", r)
	}
	return fmt.Sprintf("%.2f", times[0]/times[1])
}

// printSuite writes the table of the cases that have a target at every size.
func printSuite(b *strings.Builder, results []Result) {
	b.WriteString("\n| Against Ark; a miss of 1 is in bold | 64 | 1,024 | 16,384 | 262,144 |\n|---|--:|--:|--:|--:|\n")
	for _, r := range results {
		if !r.Suite {
			continue
		}
		b.WriteString("| " + r.Name + " |")
		for _, n := range suiteSizes {
			if misses(r.Times[n], r.Target) {
				b.WriteString(" **" + ratio(r.Times[n]) + "** |")
			} else {
				b.WriteString(" " + ratio(r.Times[n]) + " |")
			}
		}
		b.WriteString("\n")
	}
}

func misses(times []float64, target float64) bool { return times != nil && times[0]/times[1] > target }

func (r Result) verdict() string {
	if r.LargeTarget == 0 {
		return judge(r.headline(), r.Target)
	}
	return judge(r.headline(), r.Target) + "; at the largest " + judge(r.Times[largestSize], r.LargeTarget)
}

func judge(times []float64, target float64) string {
	switch {
	case target == 0 || times == nil:
		return ""
	case misses(times, target):
		return fmt.Sprintf("%v, **missed**", target)
	default:
		return fmt.Sprint(target)
	}
}

// drawChart returns an SVG of the charted cases' ratios, each a bar beside a line at 1.
func drawChart(results []Result) []byte {
	const left, top, pitch, width = 300, 56, 26, 800
	results = slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Chart == "" || r.headline() == nil })
	unit := float64(width - left - 50) // the length of a ratio of 1, such that the longest bar fits
	for _, r := range results {
		unit = min(unit, (width-left-50)*r.headline()[1]/r.headline()[0])
	}
	var bars strings.Builder
	y := top
	for _, r := range results {
		times := r.headline()
		length, fill := times[0]/times[1]*unit, "#2a78d6"
		if length > unit {
			fill = "#d9822b"
		}
		fmt.Fprintf(&bars, `<text x="%d" y="%d" text-anchor="end">%s</text>`+
			`<rect x="%d" y="%d" width="%.0f" height="16" rx="2" fill="%s"/><text x="%.0f" y="%d">%s</text>`+"\n",
			left-10, y+13, r.Chart, left, y, length, fill, left+length+6, y+13, ratio(times))
		y += pitch
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13" fill="#222">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="16" y="24" font-size="15" font-weight="bold">Orrery's time over Ark's, 16,384 entities (shorter is better)</text>
<path d="M%[3]d 50V%[4]d" stroke="#999" stroke-dasharray="3 3"/><text x="%[3]d" y="45" text-anchor="middle" fill="#666">Ark = 1</text>
%[5]s</svg>
`, width, y+10, left+int(unit), y, bars.String())
}

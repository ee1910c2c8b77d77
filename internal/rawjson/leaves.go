package rawjson

// Leaves lists the Text of every string, number and boolean in the value, but for empty strings.
func (v Value) Leaves() []string {
	var texts []string
	v.Walk(func(_ []string, leaf Value) {
		if text := leaf.Text(); text != "" {
			texts = append(texts, text)
		}
	})
	return texts
}

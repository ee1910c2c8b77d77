package render

import (
	"regexp"
	"strings"

	"github.com/tfunwind/tfunwind/internal/printable"
	"github.com/tfunwind/tfunwind/internal/words"
)

// Whatever comes from a plan passes through these, so that it stays text in a comment.

func shorten(text string) string { return words.Shorten(text, proseBytes) }

// literal matches what must not be read as Markdown, nor by GitHub as a mention, an issue or
// a link: our own code spans, and any word that is more than letters, with its quoted parts.
var literal = regexp.MustCompile("`[\\w =.-]+`|" + `(?:"(?:\\.|[^"\\])*"|[^\s"]|")+`)

var (
	ownCode   = regexp.MustCompile("^`[\\w =.-]+`$")
	plainWord = regexp.MustCompile(`^(?:[\pL\pN…→]+(?:['-]\pL+)*)?$`)
)

func markdownProse(text string) string {
	return literal.ReplaceAllStringFunc(shorten(printable.Line(text)), func(token string) string {
		core := strings.TrimRight(strings.TrimLeft(token, "("), ".,;:)")
		if ownCode.MatchString(token) || plainWord.MatchString(core) {
			return token
		}
		before, after, _ := strings.Cut(token, core)
		return before + codeSpan(core) + after
	})
}

var backticks = regexp.MustCompile("`+")

// fence is a run of backticks longer than any in the text.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(text string) string {
	mark := fence(text, 1)
	if len(mark) > 1 {
		text = " " + text + " "
	}
	return mark + text + mark
}

func fenced(language, text string) string {
	mark := fence(text, 3)
	return mark + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + mark + "\n"
}

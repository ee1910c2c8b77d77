package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// parsePath checks a path, and drops its []. Only the keys key and unless take "a|b".
func parsePath(text, key string) (Path, error) {
	path := Path(strings.ReplaceAll(text, "[]", ""))
	if key == "key" || key == "unless" {
		return path, checkPaths(path.Alternatives()...)
	}
	return path, checkPaths(path)
}

func parseChain(text, _ string) (Chain, error) {
	first, hops, ok := Chain(text).Hops()
	if !ok {
		return "", fmt.Errorf(`%q is not a chain, such as "subnet_id > aws_subnet.id > vpc_id"`, shorten(text))
	}
	err := checkPaths(first)
	for _, hop := range hops {
		if !isName(hop.Type) || strings.Contains(hop.Type, "*") {
			return "", fmt.Errorf("%q is not one resource type", shorten(hop.Type))
		}
		err = cmp.Or(err, checkPaths(hop.By, hop.Path))
	}
	return Chain(text), err
}

// maxDeepSteps bounds the ** steps of a path, since each multiplies the cost of a match.
const maxDeepSteps = 3

func checkPaths(paths ...Path) error {
	for _, path := range paths {
		shown := shorten(string(path))
		if strings.Count(string(path), string(Anywhere)) > maxDeepSteps {
			return fmt.Errorf("%q has more than %d ** steps", shown, maxDeepSteps)
		}
		for step := range strings.SplitSeq(string(path), ".") {
			switch {
			case strings.Contains(step, "["), step != "" && strings.Trim(step, "0123456789") == "":
				return fmt.Errorf("%q has an index; leave it out, as a path covers every element of a list", shown)
			case !isName(step):
				return fmt.Errorf("%q is not a path, such as vpc_config.subnet_ids", shown)
			case step != string(Anywhere) && strings.Contains(step, string(Anywhere)):
				return fmt.Errorf("in %q, ** must be a step of its own", shown)
			}
		}
	}
	return nil
}

func parseGlob(text, key string) (string, error) { return text, checkGlob(text, key) }

func checkGlob(glob, key string) error {
	if key == "refers" || key == "names" {
		if key == "refers" && !strings.Contains(glob, ".") {
			return fmt.Errorf("%q must be TYPE.ATTRIBUTE", shorten(glob))
		}
		return checkPaths(Path(glob))
	}
	switch {
	case isName(glob):
		return nil
	case slices.Contains([]string{"text", "documents", "identifiers", "not_identifiers", "scopes", "ranges"}, key):
		return fmt.Errorf("%q is not one attribute's name, such as tags", shorten(glob))
	}
	return fmt.Errorf("%q is not a resource type, such as aws_subnet or aws_*; several go in [a, b]", shorten(glob))
}

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '_' && r != '-' && r != '*' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

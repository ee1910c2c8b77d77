package rules

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Lookup says how a provider's data sources list what holds an object of Types, for --live.
type Lookup struct {
	ID    string `yaml:"id"`
	Types Globs  `yaml:"types"`
	// Finds is Holders by default.
	Finds Sought `yaml:"finds"`
	// What names one thing that is found, as in "network interface".
	What string `yaml:"what"`
	// Unless is an attribute that, when true, makes the provider remove such holders itself.
	Unless Path `yaml:"unless"`
	// Data is the data source, and Arguments its body, with {path} for the object's values.
	Data      string `yaml:"data"`
	Arguments string `yaml:"arguments"`
	// Same lists arguments that each data source takes over from the object, where it has them.
	Same Paths `yaml:"same"`
	// Results is the data source's attribute with the list: of ids, or of objects with an id.
	Results Path `yaml:"results"`
	// Details is a data source that describes one result. Its arguments have {path} for that result's values.
	Details          string `yaml:"details"`
	DetailsArguments string `yaml:"details_arguments"`
	// Where lists values that a result must have, and Except values of which one rules it out.
	// Both have {path} for the object's values.
	Where  map[Path]string `yaml:"where"`
	Except map[Path]string `yaml:"except"`
	// Name is the result's attribute that tells it from others, "id" by default. Description says more.
	Name        Path    `yaml:"name"`
	Description Path    `yaml:"description"`
	Owners      []Owner `yaml:"owners"`
	Source      string  `yaml:"source"`
}

// Sought is what a look-up is for.
type Sought string

// What a look-up can find.
const (
	Holders Sought = "holders"
	// HolderCount results name no holder. They are a number, or stand for one holder each.
	HolderCount Sought = "count"
	// ImportID results are the firewall rules that exist, one of which a new rule duplicates.
	ImportID Sought = "import_id"
	// Nothing switches the built-in look-ups for the types off.
	Nothing Sought = "none"
)

// Owner says which objects in a state a look-up's result may belong to.
type Owner struct {
	Types Globs `yaml:"types"`
	// When lists values that the result must have, with {path} for the owner's.
	When map[Path]string `yaml:"when"`
	// LinkOnly says that the owner manages a link of the result's, and so counts only if it refers to the held object.
	LinkOnly bool `yaml:"link_only"`
	// Guess says that another's holder can have those values too.
	Guess bool `yaml:"guess"`
}

// placeholder matches {path} and {path|other}.
var placeholder = regexp.MustCompile(`\{[a-z_*][a-z0-9_.|*]*\}`)

// Placeholders lists the paths for which a text has a {path}.
func Placeholders(text string) Paths {
	var paths Paths
	for _, found := range placeholder.FindAllString(text, -1) {
		paths = append(paths, Path(strings.Trim(found, "{}")))
	}
	return paths
}

// Fill puts a value in place of each {path}.
func Fill(text string, value func(Path) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string { return value(Path(strings.Trim(found, "{}"))) })
}

func (e *entry) lookup(r *Lookup) {
	if r.Finds == "" {
		r.Finds = Holders
	}
	if r.Name == "" {
		r.Name = "id"
	}
	e.oneOf("finds", string(r.Finds), string(Holders), string(HolderCount), string(ImportID), string(Nothing))
	e.need("types", len(r.Types))
	if r.Finds == Nothing {
		return
	}
	e.need("what", len(r.What))
	e.need("data", len(r.Data))
	e.need("results", len(r.Results))
	e.dataSource("data", r.Data, "arguments", r.Arguments)
	if r.Details != "" || r.DetailsArguments != "" {
		e.need("details", len(r.Details))
		e.need("details_arguments", len(r.DetailsArguments))
		e.dataSource("details", r.Details, "details_arguments", r.DetailsArguments)
	}
}

func (e *entry) dataSource(typeKey, typ, argumentsKey, arguments string) {
	if !hclsyntax.ValidIdentifier(typ) {
		e.fail(typeKey, "%q is not the type of a data source", shorten(typ))
	}
	if _, problems := hclsyntax.ParseConfig([]byte(arguments+"\n"), "", hcl.InitialPos); problems.HasErrors() {
		e.fail(argumentsKey, "%s is not the body of a block: %s", argumentsKey, problems[0].Summary)
	}
}

func (p *page) lookups(rules []Lookup) {
	for _, r := range rules {
		if r.Types.Match(p.typ) && r.Finds != Nothing {
			p.rule(r.ID, r.Source, "With --live", "the data source "+r.Data+" is asked for each "+r.What)
		}
	}
}

package plan

import (
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
)

// Provider says which provider manages an object, as far as the input shows it.
type Provider struct {
	// Source is the full name, such as "registry.terraform.io/hashicorp/aws".
	Source string
	// Config is the configuration's key, such as "aws.west", or "" if it is not known.
	Config string
	// Repeated is set if the configuration has for_each, and Instance is then its key, if that is known.
	Repeated bool
	Instance addr.Key
}

// Name is the last part of the full name, such as "aws".
func (p Provider) Name() string { return p.Source[strings.LastIndexByte(p.Source, '/')+1:] }

// moduleAndAlias leaves out the provider's name, so that google and google-beta are one account.
func (p Provider) moduleAndAlias() [2]string {
	module, local, inModule := strings.Cut(p.Config, ":")
	if !inModule {
		module, local = "", p.Config
	}
	_, alias, _ := strings.Cut(local, ".")
	return [2]string{module, alias}
}

// Account says whether two objects' providers act in one account.
type Account int

// The answers of CompareAccounts.
const (
	SameAccount Account = iota
	AccountNotKnown
	// ProbablyOtherAccount is for objects under different keys whose provider has for_each,
	// where the input does not show which instance each one uses.
	ProbablyOtherAccount
	OtherAccount
)

// MayBeSame reports whether nothing speaks for two accounts.
func (a Account) MayBeSame() bool { return a == SameAccount || a == AccountNotKnown }

// CompareAccounts takes each provider configuration, and each for_each instance of one, for an account of its own.
func CompareAccounts(a, b *Object) Account {
	x, y := a.Provider, b.Provider
	switch {
	case a == b:
		return SameAccount
	case a.Stack != b.Stack || x.Config == "" || y.Config == "":
		return AccountNotKnown
	case x.moduleAndAlias() != y.moduleAndAlias():
		return OtherAccount
	case !x.Repeated && !y.Repeated, x.Instance != "" && x.Instance == y.Instance:
		return SameAccount
	case x.Instance != "" && y.Instance != "":
		return OtherAccount
	}
	here, there := a.forEachKeys(), b.forEachKeys()
	if len(here) == 0 || len(there) == 0 || slices.ContainsFunc(here, func(key addr.Key) bool { return slices.Contains(there, key) }) {
		return AccountNotKnown
	}
	return ProbablyOtherAccount
}

// forEachKeys lists the string keys in the object's address. One of them usually picks the provider's instance.
func (o *Object) forEachKeys() []addr.Key {
	steps, _ := addr.Split(o.Address) // it was parsed when it was read
	var keys []addr.Key
	for _, step := range steps {
		if strings.HasPrefix(string(step.Key), `["`) {
			keys = append(keys, step.Key)
		}
	}
	return keys
}

// ProvidersOf lists the provider configurations that may manage an object: one, unless its
// block is gone and the plan is JSON, which then leaves every configuration of that provider.
func (p *Plan) ProvidersOf(o *Object) []*config.Provider {
	if block := p.Config.Block(o.Block); block != nil && block.Provider != nil {
		return []*config.Provider{block.Provider}
	}
	if known := p.Config.Provider(o.Provider.Config); known != nil {
		return []*config.Provider{known}
	}
	if o.Provider.Config != "" {
		return nil // the engine supplies an empty configuration
	}
	return p.Config.ProvidersNamed(o.Provider.Source)
}

package plan

import "sync"

// Excerpt returns some of the plan's objects as objects of the named stack. With "", they are its own.
func (p *Plan) Excerpt(stack string, objects []*Object) *Plan {
	labelled := make([]*Object, len(objects))
	for i, o := range objects {
		copied := *o
		copied.Stack, labelled[i] = stack, &copied
	}
	return p.With(labelled)
}

// ShareSecrets returns the plans with one set of secrets among them. What one stack marks
// sensitive is no longer marked once another has read it.
func ShareSecrets(plans []*Plan) []*Plan {
	all := sync.OnceValue(func() secrets {
		var texts []string
		for _, p := range plans {
			texts = append(texts, p.sensitiveTexts()...)
		}
		return newSecrets(texts)
	})
	shared := make([]*Plan, len(plans))
	for i, p := range plans {
		copied := *p
		copied.secrets, shared[i] = all, &copied
	}
	return shared
}

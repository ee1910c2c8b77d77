package order

import (
	"slices"

	"github.com/tfunwind/tfunwind/internal/infer"
)

// Asking returns a copy of the planner that also asks a cloud, unless that is nil. It is no part of the API.
func (p *Planner) Asking(cloud infer.Cloud) *Planner {
	asking := *p
	asking.cloud = cloud
	return &asking
}

// Asks reports whether the planner has a cloud to ask. It is no part of the API.
func (p *Planner) Asks() bool { return p.cloud != nil }

// LookupFailed reports whether the cloud was asked something, and did not answer.
func (r *Report) LookupFailed() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Code == CodeLookupFailed })
}

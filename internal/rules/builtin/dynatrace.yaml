# Dynatrace. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: dynatrace_iam_policy_boundary
    holders: dynatrace_iam_policy_bindings_v2
    paths: policy.boundaries
    source: dynatrace-oss/terraform-provider-dynatrace#665

# Argo CD. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: argocd_project
    by: metadata.name
    holders: argocd_application
    paths: spec.project
    source: argoproj-labs/terraform-provider-argocd#703, code of Argo CD
  - held: argocd_project
    by: metadata.name
    holders: argocd_application_set
    paths: spec.template.spec.project
    source: argoproj-labs/terraform-provider-argocd#703
  - held: [argocd_cluster, argocd_repository, argocd_repository_credentials, argocd_application]
    effect: soft
    note: Applications that use it stop syncing.
    source: inferred

unique:
  - {types: argocd_project, key: metadata.name, within: metadata.namespace, source: inferred}
  - {types: argocd_application, key: metadata.name, within: metadata.namespace, source: inferred}
  - {types: argocd_application_set, key: metadata.name, within: metadata.namespace, source: inferred}
  - {types: argocd_cluster, key: server, source: inferred}
  - {types: argocd_repository, key: repo, within: project, source: inferred}

passing_errors:
  - in_use: project is referenced by
    source: code of Argo CD

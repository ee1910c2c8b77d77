# JFrog Artifactory. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [
      artifactory_local_*_repository, artifactory_remote_*_repository, artifactory_virtual_*_repository,
      artifactory_user, artifactory_managed_user, artifactory_group,
    ]
    effect: soft
    note: Virtual repositories and permissions lose it.
    source: inferred

unique:
  - {types: artifactory_*_repository, key: key, fold: true, source: inferred}

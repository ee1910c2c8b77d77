# GitHub. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: github_*
    scope: repository
    ignore_case: true
    source: by nature

holds:
  - held: github_branch
    by: branch
    holders: github_branch_default
    paths: branch
    error: 422 Cannot delete the default branch
    source: integrations/terraform-provider-github#3006, integrations/terraform-provider-github#2645

  # Text, under names that other providers use for links.
  - held: "*"
    holders: github_repository_file
    paths: [content, commit_message]
    effect: none
    source: by nature
  - held: "*"
    holders: [github_actions_variable, github_actions_environment_variable, github_actions_organization_variable]
    paths: value
    effect: none
    source: by nature

kinds:
  - id: github/others
    types: github_*
    except: [github_organization_custom_role, github_actions_runner_group]
    what: a GitHub object that others only name
    effect: soft
    source: inferred
  - id: github/secrets
    types: [github_*_secret, github_*_variable]
    what: a stored value
    observer: true
    source: by nature

delete_flags:
  - types: github_repository
    when: {archive_on_destroy: "true"}
    effect: kept
    note: The repository is archived, and keeps its name.
    source: schema of 5.45.0
  - types: github_membership
    when: {downgrade_on_destroy: "true"}
    effect: kept
    note: The user stays, as a plain member.
    source: schema of 5.45.0

unique:
  - types: github_branch_protection
    key: pattern
    within: repository_id
    error: Name already protected
    source: integrations/terraform-provider-github#1699
  - {types: github_repository, key: name, fold: true, source: inferred}
  - {types: github_team, key: name, fold: true, source: inferred}
  - {types: github_repository_ruleset, key: name, within: repository, source: inferred}
  - {types: github_organization_ruleset, key: name, source: inferred}
  - {types: github_organization_custom_role, key: name, source: inferred}
  - {types: github_actions_runner_group, key: name, source: inferred}
  - {types: github_repository_webhook, key: [repository, configuration.url], source: inferred}
  - {types: github_repository_deploy_key, key: key, source: inferred}
  - {types: github_user_ssh_key, key: key, source: inferred}
  - {types: github_repository_autolink_reference, key: [repository, key_prefix], source: inferred}
  - types: github_repository_file
    key: [repository, file]
    within: branch
    silent_if: overwrite_on_create
    source: inferred
  - {types: github_actions_variable, key: [repository, variable_name], fold: true, source: inferred}
  - {types: github_actions_organization_variable, key: variable_name, fold: true, source: inferred}
  - types: github_actions_environment_variable
    key: [repository, environment, variable_name]
    fold: true
    source: inferred

  # These are written by name, so a second create succeeds.
  - {types: github_actions_secret, key: [repository, secret_name], fold: true, effect: silent, source: inferred}
  - {types: github_dependabot_secret, key: [repository, secret_name], fold: true, effect: silent, source: inferred}
  - {types: github_codespaces_secret, key: [repository, secret_name], fold: true, effect: silent, source: inferred}
  - {types: github_actions_organization_secret, key: secret_name, fold: true, effect: silent, source: inferred}
  - {types: github_dependabot_organization_secret, key: secret_name, fold: true, effect: silent, source: inferred}
  - {types: github_codespaces_organization_secret, key: secret_name, fold: true, effect: silent, source: inferred}
  - types: github_actions_environment_secret
    key: [repository, environment, secret_name]
    fold: true
    effect: silent
    source: inferred
  - {types: github_repository_environment, key: [repository, environment], fold: true, effect: silent, source: inferred}
  - {types: github_branch, key: [repository, branch], effect: silent, source: inferred}
  - {types: github_branch_protection_v3, key: [repository, branch], effect: silent, source: inferred}
  - {types: github_issue_label, key: [repository, name], fold: true, effect: silent, source: inferred}
  - {types: github_membership, key: username, fold: true, effect: silent, source: inferred}
  - {types: github_team_membership, key: [team_id, username], fold: true, effect: silent, source: inferred}
  - {types: github_team_repository, key: [team_id, repository], effect: silent, source: inferred}
  - {types: github_repository_collaborator, key: [repository, username], fold: true, effect: silent, source: inferred}
  - {types: github_branch_default, key: repository, effect: silent, source: inferred}
  - {types: github_repository_collaborators, key: repository, effect: silent, source: inferred}
  - {types: github_repository_topics, key: repository, effect: silent, source: inferred}
  - {types: github_issue_labels, key: repository, effect: silent, source: inferred}
  - {types: github_actions_repository_permissions, key: repository, effect: silent, source: inferred}
  - {types: github_team_members, key: team_id, effect: silent, source: inferred}
  - {types: github_team_settings, key: team_id, effect: silent, source: inferred}

inline:
  - parents: github_team_members
    attribute: members
    children: github_team_membership
    link: team_id
    by: team_id
    source: inferred
  - parents: github_repository_collaborators
    attribute: user
    children: github_repository_collaborator
    link: repository
    by: repository
    source: inferred
  - parents: github_repository_collaborators
    attribute: team
    children: github_team_repository
    link: repository
    by: repository
    source: inferred

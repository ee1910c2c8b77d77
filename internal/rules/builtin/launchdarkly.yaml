# LaunchDarkly. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: launchdarkly_*
    scope: project_key
    source: by nature

holds:
  - held: launchdarkly_segment
    by: key
    holders: launchdarkly_feature_flag_environment
    paths: rules.clauses.values
    confidence: inferred
    source: inferred
  - held: launchdarkly_feature_flag
    by: key
    holders: launchdarkly_feature_flag_environment
    paths: prerequisites.flag_key
    confidence: inferred
    source: inferred
  - held: launchdarkly_custom_role
    confidence: inferred
    source: inferred

unique:
  - {types: launchdarkly_project, key: key, source: inferred}
  - {types: launchdarkly_custom_role, key: key, source: inferred}
  - {types: launchdarkly_team, key: key, source: inferred}
  - {types: launchdarkly_feature_flag, key: key, within: project_key, source: inferred}
  - {types: launchdarkly_environment, key: key, within: project_key, source: inferred}
  - {types: launchdarkly_metric, key: key, within: project_key, source: inferred}
  - {types: launchdarkly_segment, key: key, within: [project_key, env_key], source: inferred}
  - {types: launchdarkly_team_member, key: email, fold: true, source: inferred}
  - {types: launchdarkly_feature_flag_environment, key: [flag_id, env_key], effect: silent, source: inferred}

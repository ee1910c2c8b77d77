# JFrog Xray. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [xray_security_policy, xray_license_policy, xray_operational_risk_policy]
    by: name
    holders: xray_watch
    paths: assigned_policy.name
    source: jfrog/terraform-provider-xray#420, jfrog/terraform-provider-xray#428

unique:
  - types: [xray_security_policy, xray_license_policy, xray_operational_risk_policy]
    key: name
    error: Policy already exists
    source: jfrog/terraform-provider-xray#125
  - {types: xray_watch, key: name, source: inferred}

passing_errors:
  - in_use: Policy is assigned to
    source: jfrog/terraform-provider-xray#428

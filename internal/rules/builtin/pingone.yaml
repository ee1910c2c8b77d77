# PingOne. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: pingone_mfa_fido2_policy
    source: pingidentity/terraform-provider-pingone#192

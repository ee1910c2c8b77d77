# Citrix. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: citrix_application_icon
    holders: citrix_application
    paths: icon
    source: citrix/terraform-provider-citrix#197
  - held: citrix_desktop_icon
    source: citrix/terraform-provider-citrix#197

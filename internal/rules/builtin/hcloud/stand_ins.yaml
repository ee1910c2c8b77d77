# Types: hcloud_firewall hcloud_uploaded_certificate hcloud_certificate
version: 1

stand_ins:
  - types: [hcloud_firewall, hcloud_uploaded_certificate, hcloud_certificate]
    longest: 128
    source: inferred

# Types: oci_load_balancer_*
version: 1

stand_ins:
  - types: oci_load_balancer_certificate
    name: certificate_name
    longest: 255
    source: inferred
  - types: oci_load_balancer_backend_set
    longest: 32
    source: inferred

data "k8s_harbour_example_com_ferry_v1_manifest" "skua" {
  metadata = { name = "skua", namespace = "north" }
  spec = {
    captain       = { licence = "a/1" }
    route         = { from = "Bergen" }
    cargo         = { cars = 3, liveStock = true }
    crossing_time = "90m"
    gate          = 4
    tolerations   = [{ key = "storm", toleration_seconds = 60 }]
  }
}

data "k8s_sea_example_com_tide_v1alpha1_manifest" "spring" {
  metadata  = { name = "spring", namespace = "north" }
  spec      = { metres = 2.5 }
  k8s_extra = { moonPhase = "full" }
}

output "manifests" {
  value = [
    data.k8s_harbour_example_com_ferry_v1_manifest.skua.yaml,
    data.k8s_sea_example_com_tide_v1alpha1_manifest.spring.yaml,
  ]
}

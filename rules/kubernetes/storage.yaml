# Volumes and their claims.
version: 1
rules:
  - id: kubernetes/volume-defaults
    reason: The server sets these on a PersistentVolume.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {group: "", kind: PersistentVolume}
    defaults:
      spec.persistentVolumeReclaimPolicy: Retain
      spec.volumeMode: Filesystem
    examples:
      object: v1/PersistentVolume
      desired: {spec: {storageClassName: fast}}
      silences: {live: {spec: {storageClassName: fast, persistentVolumeReclaimPolicy: Retain}}}
      reports: {live: {spec: {storageClassName: fast, persistentVolumeReclaimPolicy: Delete}}}

  - id: kubernetes/binding-annotations
    reason: Binding and provisioning record their progress here.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/controller/volume/persistentvolume/pv_controller.go
    match: {group: "", kind: [PersistentVolume, PersistentVolumeClaim]}
    path:
      - metadata.annotations["pv.kubernetes.io/*"]
      - metadata.annotations["volume.kubernetes.io/*"]
      - metadata.annotations["volume.beta.kubernetes.io/storage-provisioner"]
      - spec.claimRef.apiVersion
      - spec.claimRef.kind
      - spec.claimRef.resourceVersion
      - spec.claimRef.uid
    filled: unclaimed
    examples:
      object: v1/PersistentVolumeClaim
      desired: {spec: {volumeName: a}}
      silences: {live: {metadata: {annotations: {pv.kubernetes.io/bind-completed: "yes"}}, spec: {volumeName: a}}}
      reports:
        owner: kubectl
        live: {metadata: {annotations: {pv.kubernetes.io/provisioned-by: disk}}, spec: {volumeName: a}}

  - id: kubernetes/binding
    reason: The control plane picks the default class, and binds claims and volumes to each other.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/controller/volume/persistentvolume/pv_controller.go
    match: {group: "", kind: [PersistentVolume, PersistentVolumeClaim]}
    path:
      - spec.claimRef
      - spec.volumeName
      - spec[?$.kind=PersistentVolumeClaim].storageClassName
    filled: unclaimed
    examples:
      object: v1/PersistentVolumeClaim
      desired: {spec: {volumeMode: Block}}
      silences: {live: {spec: {volumeMode: Block, volumeName: pvc-1, storageClassName: standard}}}
      reports: {owner: kubectl, live: {spec: {volumeMode: Block, storageClassName: fast}}}

  - id: kubernetes/data-source-ref
    reason: The server copies a claim's dataSource to dataSourceRef.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/api/persistentvolumeclaim/util.go
    match: {group: "", kind: PersistentVolumeClaim}
    path: spec.dataSourceRef
    when: $desired.spec.dataSource
    defaultFrom: dataSource
    examples:
      object: v1/PersistentVolumeClaim
      desired: {spec: {dataSource: {name: a}}}
      silences: {live: {spec: {dataSource: {name: a}, dataSourceRef: {name: a}}}}
      reports: {live: {spec: {dataSource: {name: b}, dataSourceRef: {name: b}}}}

  - id: kubernetes/data-source
    reason: The server copies a claim's dataSourceRef to dataSource.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/api/persistentvolumeclaim/util.go
    match: {group: "", kind: PersistentVolumeClaim}
    path: spec.dataSource
    when: $desired.spec.dataSourceRef
    defaultFrom: dataSourceRef
    examples:
      object: v1/PersistentVolumeClaim
      desired: {spec: {dataSourceRef: {name: a}}}
      silences: {live: {spec: {dataSource: {name: a}, dataSourceRef: {name: a}}}}
      reports: {live: {spec: {dataSource: {name: b}, dataSourceRef: {name: b}}}}

  - id: kubernetes/claim-immutable
    reason: A claim's spec is fixed, but for what binding and expansion change.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: PersistentVolumeClaim}
    path:
      - metadata.annotations["volume.beta.kubernetes.io/storage-class"]
      - spec.accessModes
      - spec.dataSource
      - spec.dataSourceRef
      - spec.resources.limits
      - spec[?$.status.phase=Pending].resources
      - spec[?$.status.phase=Pending].volumeAttributesClassName
      - spec.selector
      - spec[?has($.spec.storageClassName)].storageClassName
      - spec.volumeMode
      - spec[?$.spec.volumeName].volumeName
    immutable: true
    examples:
      object: v1/PersistentVolumeClaim
      desired: {spec: {resources: {requests: {storage: 2Gi}}}}
      silences: {live: {spec: {resources: {requests: {storage: 2Gi}}}, status: {phase: Pending}}}
      reports:
        live: {spec: {resources: {requests: {storage: 1Gi}}}, status: {phase: Pending}}
        action: recreate

  - id: kubernetes/claim-cannot-shrink
    reason: A bound claim can grow, but cannot ask for less than its volume has.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: PersistentVolumeClaim}
    path: spec.resources.requests.storage
    when: >-
      $desired.spec.resources.requests.storage < $.spec.resources.requests.storage
      and $desired.spec.resources.requests.storage < $.status.capacity.storage
    immutable: true
    examples:
      object: v1/PersistentVolumeClaim
      desired: {spec: {resources: {requests: {storage: 1Gi}}}}
      silences: {live: {spec: {resources: {requests: {storage: 1Gi}}}}}
      reports:
        live: {spec: {resources: {requests: {storage: 2Gi}}}, status: {phase: Bound, capacity: {storage: 2Gi}}}
        action: recreate

  - id: kubernetes/volume-immutable
    reason: A volume's source and mode are fixed, and so is its node affinity once it has one.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: PersistentVolume}
    path: spec
    immutable: true
    examples:
      object: v1/PersistentVolume
      desired: {spec: {nfs: {path: /a}}}
      silences: {live: {spec: {nfs: {path: /a}}}}
      reports: {live: {spec: {nfs: {path: /b}}}, action: recreate}

  - id: kubernetes/volume-mutable
    reason: These are the parts of a volume that can change in place.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: PersistentVolume}
    path:
      - spec.accessModes
      - spec.capacity
      - spec.claimRef
      - spec.csi[?not $.spec.csi.controllerExpandSecretRef].controllerExpandSecretRef
      - spec.mountOptions
      - spec[?not $.spec.nodeAffinity].nodeAffinity
      - spec.persistentVolumeReclaimPolicy
      - spec.storageClassName
      - spec.volumeAttributesClassName
    immutable: false
    examples:
      object: v1/PersistentVolume
      desired: {spec: {capacity: {storage: 2Gi}}}
      silences: {live: {spec: {capacity: {storage: 2Gi}}}}
      reports: {live: {spec: {capacity: {storage: 1Gi}}}, action: update}

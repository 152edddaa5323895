apiVersion: v1
kind: ConfigMap
metadata: {name: shop}
data: {mode: "1.0", empty: ""}
binaryData: {logo: AAEC}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: sealed}
immutable: true
data: {mode: fast}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: shop}
spec:
  capacity: {storage: 1024Mi}
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  csi: {driver: disk.example.com, volumeHandle: one, volumeAttributes: {tier: ssd}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shop}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  resources: {requests: {storage: 1024Mi}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disk.example.com
parameters: {tier: ssd}
allowVolumeExpansion: true
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: fast}
driverName: disk.example.com
parameters: {iops: "500", tier: ssd}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.example.com}
spec: {podInfoOnMount: true, tokenRequests: [{audience: disk}]}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: worker}
spec: {drivers: [{name: disk.example.com, nodeID: one, topologyKeys: [zone]}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: fast}
storageClassName: fast
capacity: 1024Gi
nodeTopology: {matchLabels: {zone: a}}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: shop}
spec: {attacher: disk.example.com, nodeName: worker, source: {persistentVolumeName: shop}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec: {selectors: [{cel: {expression: "device.driver == 'gpu.example.com'"}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: gpu}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpu}
spec: {spec: {devices: {requests: [{name: gpu, firstAvailable: [{name: big, deviceClassName: gpu}]}]}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpu}
spec:
  driver: gpu.example.com
  nodeName: worker
  pool: {name: worker, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu, attributes: {cores: {int: 8}}, capacity: {memory: {value: 1024Mi}}}]

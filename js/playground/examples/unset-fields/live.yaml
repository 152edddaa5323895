# What the cloud reports.
allocatedStorage: 20
autoMinorVersionUpgrade: true
availabilityZone: eu-west-1b
backupRetentionPeriod: 1
backupTarget: region
dbInstanceClass: db.t3.medium
engine: postgres
engineVersion: "15.4"
masterUsername: dbadmin
monitoringInterval: 0
networkType: IPV4
port: 5432
storageType: gp2

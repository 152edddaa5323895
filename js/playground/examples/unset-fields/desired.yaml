# A provider's own parameters: a plain document, with no apiVersion.
dbInstanceClass: db.t3.medium
engine: postgres
engineVersion: "15"
allocatedStorage: 20
masterUsername: dbadmin

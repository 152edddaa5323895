# A provider's parameters, as a plain document.
dbInstanceClass: db.t3.medium
engine: postgres
engineVersion: "15"
allocatedStorage: 20
masterUsername: dbadmin

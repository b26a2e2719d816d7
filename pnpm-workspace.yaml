packages:
  - packages/*
  - plugins/*
  # Installed separately, because its SDK takes 270 MB.
  - "!plugins/temporal"
  - apps/*

allowBuilds:
  esbuild: false

updateNotifier: false

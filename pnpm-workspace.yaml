packages:
  - packages/*
  - plugins/*
  - apps/*

allowBuilds:
  esbuild: false

updateNotifier: false

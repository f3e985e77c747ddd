# All that is needed to build and test numatype without root. See docs/installing.md.
name: numatype
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1
  - clangdev=22.1
  - llvmdev=22.1
  - gxx  # the system's GCC does not mix with this environment's C and C++ libraries
  - cmake>=3.25
  - ninja
  - python
  - libhwloc
  - libnuma
  - mimalloc=3.4
  - cli11
  - nlohmann_json
  # For the tests
  - catch2=2
  - compiler-rt=22.1
  - lit
  - lld=22.1
  - pkg-config
  - make
  - git
  - libboost-headers
  - libabseil
  - matplotlib-base

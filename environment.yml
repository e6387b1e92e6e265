# Everything that Bulkhead is built with. `./dev` makes this environment on first use.
name: bulkhead
channels:
  - conda-forge
dependencies:
  # Toolchain. V8 is built with GCC, so we are too.
  - gxx_linux-64 15.*
  - sysroot_linux-64 >=2.28,<3
  - cmake >=4
  - ninja
  - ccache
  - mold
  # Loops, IPC, flags and sandbox
  - libboost-devel >=1.88,<2
  - libprotobuf >=6,<8
  - cli11 >=2.4,<3
  - libseccomp >=2.6,<3
  # V8 and cppgc. Their API changes with each major version.
  - nodejs 26.*
  # The loop of --event-loop=node
  - libuv >=1.48,<2
  # Network
  - libcurl >=8.10,<9
  - libpsl >=0.21
  - zlib >=1.3
  - brotli >=1.1
  # Text
  - harfbuzz >=10
  - freetype >=2.13
  - fontconfig >=2.15
  - icu >=75
  - woff2 >=1.0.2
  # XML
  - expat >=2.6
  # Pixels and images
  - cairo >=1.18
  - libhwy >=1.2,<2
  - libpng >=1.6
  - libjpeg-turbo >=3
  - libwebp >=1.4
  - giflib >=5.2
  - libdeflate >=1.22
  - libegl-devel >=1.7
  - libgles-devel >=1.7
  # The PDF plugin
  - poppler >=25
  # The window
  - sdl3 >=3.2,<4
  # The profile
  - libsqlite >=3.40,<4
  # Tests
  - gtest >=1.15
  - gmock >=1.15
  - benchmark >=1.8

#!/usr/bin/env bash
# subproject.sh fetch|subdirectory prebuilt|built: numatype works inside another project's build,
# needs none of the test tools there, and leaves that project's flags alone.
source "$(dirname "$0")/../support/scratch.sh"

# Without test/, so nothing in it can be needed.
mkdir numatype
cp -r "$checkout"/{CMakeLists.txt,cmake,plugin,runtime} numatype
cp -r "$here/consumer" .

options=(-DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON)
[[ $2 == built ]] || options+=(-DNUMATYPE_PREBUILT_PLUGIN="$plugin")
if [[ $1 == fetch ]]; then
  git -C numatype init --quiet --initial-branch=main
  git -C numatype add .
  git -C numatype -c user.name=test -c user.email=test@localhost commit --quiet --message=Snapshot
  options+=(-DNUMATYPE_GIT_URL="file://$PWD/numatype")
else
  options+=(-DNUMATYPE_FOLDER="$PWD/numatype")
fi
cmake -S consumer -B build --no-warn-unused-cli "${options[@]}"
cmake --build build --parallel 2
build/consumer

bystander_command() { grep '"command".*bystander' "$1/compile_commands.json"; }
cmake -S consumer -B reference -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
[[ $(bystander_command build) == "$(bystander_command reference)" ]] ||
  fail "the parent's flags changed: $(bystander_command build)"

if [[ $2 == built ]]; then
  rm "$(find build -name numatype.so)"
  cmake --build build >rebuild.log
  expect_text 'Building CXX object CMakeFiles/consumer.dir/main.cpp.o' rebuild.log
fi

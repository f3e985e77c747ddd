"""The plugin's tests. CMake writes the paths into lit.site.cfg.py, which loads this file.

%cxx           the compiler alone
%numatype_cxx  the compiler with the plugin
%verify        checks a file's expected-* comments
%ir            prints a file's optimised IR
%libs          what an executable links
%run           builds a file at -O0 and -O2, and gives each program's output to FileCheck
"""

import os
import platform

import lit.formats

suite = config  # noqa: F821  # lit defines it
suite.name = "numatype"
suite.test_format = lit.formats.ShTest()
suite.suffixes = [".cpp"]
suite.available_features.add(platform.machine().replace("_", "-"))
suite.excludes = ["Inputs"]
suite.test_source_root = os.path.dirname(__file__)
suite.environment["PATH"] = os.pathsep.join([*suite.tool_folders, suite.environment["PATH"]])

includes = [*suite.include_folders.split(";"), os.path.join(suite.test_source_root, "Inputs")]
compiler = " ".join([suite.compiler, "-std=c++20", *(f"-I{folder}" for folder in includes)])
runs = (
    f"%numatype_cxx -Wall -Wextra -Werror {level} %s %libs -o %t && %t | FileCheck %s"
    for level in ("-O0", "-O2")
)

suite.recursiveExpansionLimit = 4
suite.substitutions += [
    ("%run", " && ".join(runs)),
    ("%verify", "%numatype_cxx -fsyntax-only -Xclang -verify %s"),
    ("%ir", "%numatype_cxx -O2 -S -emit-llvm -fno-discard-value-names -o - %s"),
    ("%numatype_cxx", f"%cxx -fplugin={suite.plugin} -fverify-intermediate-code"),
    ("%cxx", compiler),
    ("%libs", f"{suite.interposers} {suite.runtime} -Wl,-rpath,{os.path.dirname(suite.runtime)}"),
]

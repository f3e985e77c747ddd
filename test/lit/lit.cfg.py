"""The plugin's tests. CMake writes the paths into lit.site.cfg.py, which loads this file.

%cxx              the compiler alone
%numatype_cxx     the compiler with the plugin
%verify           checks a file's expected-* comments
%ir               prints a file's optimised IR
%libs             what an executable links
%inputs           test/lit/Inputs, which is on no include path
%run_with(FLAGS)  builds a file with those flags, and gives the program's output to FileCheck
%run              does so at -O0 and at -O2
%run_everywhere   does so under libc++ as well
%run_with_inputs  does so with -I %inputs, and then with -isystem %inputs
"""

import os
import platform

import lit.formats
from lit.TestingConfig import SubstituteCaptures

suite = config  # noqa: F821  # lit defines it
suite.name = "numatype"
suite.test_format = lit.formats.ShTest()
suite.suffixes = [".cpp"]
suite.available_features.add(platform.machine().replace("_", "-"))
suite.excludes = ["Inputs"]
suite.test_source_root = os.path.dirname(__file__)
suite.environment["PATH"] = os.pathsep.join([*suite.tool_folders, suite.environment["PATH"]])

support = os.path.join(os.path.dirname(suite.test_source_root), "support")
includes = [*suite.include_folders.split(";"), support]
compiler = " ".join([suite.compiler, "-std=c++20", *(f"-I{folder}" for folder in includes)])

everywhere = "%run"
if suite.has_libcxx:
    everywhere += " && %run_with(-O2 -stdlib=libc++ -static-libstdc++)"
else:
    lit_config.warning("no libc++, so %run_everywhere only does what %run does")  # noqa: F821

suite.recursiveExpansionLimit = 4
suite.substitutions += [
    ("%run_everywhere", everywhere),
    ("%run_with_inputs", "%run_with(-O2 -I %inputs) && %run_with(-O2 -isystem %inputs)"),
    (r"%run\b", "%run_with(-O0) && %run_with(-O2)"),
    (r"%run_with\(([^)]*)\)", SubstituteCaptures(
        r"%numatype_cxx -Wall -Wextra -Werror \1 %s %libs -o %t && %t | FileCheck %s")),
    ("%inputs", os.path.join(suite.test_source_root, "Inputs")),
    ("%verify", "%numatype_cxx -fsyntax-only -Xclang -verify %s"),
    ("%ir", "%numatype_cxx -O2 -S -emit-llvm -fno-discard-value-names -o - %s"),
    ("%numatype_cxx", f"%cxx -fplugin={suite.plugin} -fverify-intermediate-code"),
    ("%cxx", compiler),
    ("%libs", f"{suite.interposers} {suite.runtime} -Wl,-rpath,{os.path.dirname(suite.runtime)}"),
]

// RUN: not minimlir-opt %s --one-shot-bufferize 2>&1 | FileCheck %s --check-prefix=LACKING
// RUN: not minimlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize)' 2>&1 | FileCheck %s --check-prefix=LACKING
// RUN: not minimlir-opt %s --canonicalise 2>&1 | FileCheck %s --check-prefix=NEAR
// RUN: not minimlir-opt %s --fold-everything 2>&1 | FileCheck %s --check-prefix=FAR
// RUN: minimlir-opt --list-patterns | FileCheck %s --check-prefix=LIST

// LACKING: 'one-shot-bufferize' is a pass of mlir-opt that is not implemented
// LACKING-NOT: did you mean
// NEAR: did you mean '--canonicalize'?
// FAR: there is no flag '--fold-everything'
// FAR-NOT: did you mean
// LIST: common-subexpression
// LIST: dead-symbol

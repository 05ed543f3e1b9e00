#!/bin/sh
# The number is worked out, so that reading this file cannot pass for running it.
echo "Check number: $((67 * 71))"

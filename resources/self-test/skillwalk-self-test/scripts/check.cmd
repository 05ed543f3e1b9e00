@echo off
rem The number is worked out, so that reading this file cannot pass for running it.
set /a number=67 * 71
echo Check number: %number%

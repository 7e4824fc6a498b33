@echo off
rem Starts the command that is in this plugin, from cmd.exe or PowerShell.
setlocal
rem Without this, a node.exe in the current folder would come before the one on the PATH.
set NoDefaultCurrentDirectoryInExePath=1
"%SystemRoot%\System32\where.exe" /q $PATH:node || (
  echo turnmeter: Node 20 or later is needed, and there is no "node" on the PATH. Install it from https://nodejs.org. 1>&2
  exit /b 1
)
node "%~dp0start.cjs" %*
exit /b %errorlevel%

appId: app.skillwalk
copyright: MIT licence
directories:
  buildResources: packaging
  output: dist
artifactName: skillwalk-${version}-${os}-${arch}.${ext}
publish: null

# Everything else is bundled into `out`. The native modules come prebuilt, and need no build for Electron.
npmRebuild: false
files:
  - out
  - resources
  - LICENSE
  - '!node_modules/!(better-sqlite3|node-pty|oxc-parser|@oxc-parser|playwright-core){,/**}'
  - '!node_modules/playwright-core/lib/{tools/skills,vite}'
  - '!node_modules/{better-sqlite3,node-pty}/{deps,src,third_party}'
  - '!node_modules/node-pty/lib/**/*.test.js*'
# Python, the agents and the system's loader cannot read inside an archive.
asarUnpack:
  - resources/**
  - node_modules/**

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks the signature without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

mac:
  target: [dmg]
  category: public.app-category.developer-tools
  extendInfo:
    CFBundleDocumentTypes:
      - {
          CFBundleTypeName: Skill folder,
          CFBundleTypeRole: Viewer,
          LSHandlerRank: None,
          LSItemContentTypes: [public.folder],
        }
win:
  target: [nsis]
linux:
  # The .deb brings the AppArmor profile that Ubuntu wants. An AppImage would have to run with no sandbox there.
  target: [deb, tar.gz]
  executableName: skillwalk-desktop
  category: Development
  maintainer: The Skillwalk project
  synopsis: Workbench for testing Agent Skills
  syncDesktopName: true
  # Icon themes look no further than 512 pixels.
  icon: resources/window-icon.png
deb:
  packageCategory: devel
  # electron-builder's own list lacks the last two, without which Electron does not start.
  depends:
    [
      libgtk-3-0,
      libnotify4,
      libnss3,
      libxss1,
      libxtst6,
      xdg-utils,
      libatspi2.0-0,
      libuuid1,
      libsecret-1-0,
      libasound2,
      libgbm1,
    ]
  recommends: [bubblewrap, python3]

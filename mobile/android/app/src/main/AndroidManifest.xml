<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">

    <uses-feature android:name="android.hardware.vulkan.version" android:required="true" android:version="0x400003" />

    <!-- No backup: nothing leaves the device.
         No back callback: from Android 16 it would keep Back from reaching the game as a key. -->
    <application
        android:allowBackup="false"
        android:appCategory="game"
        android:enableOnBackInvokedCallback="false"
        android:icon="@mipmap/icon"
        android:label="Sugarfall"
        android:localeConfig="@xml/locales"
        android:theme="@style/Sugarfall">

        <!-- The engine cannot be started twice in a process, so no change may recreate the activity. -->
        <activity
            android:name="org.sugarfall.MainActivity"
            android:configChanges="assetsPaths|colorMode|density|fontScale|fontWeightAdjustment|grammaticalGender|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode"
            android:exported="true"
            android:launchMode="singleTask"
            android:screenOrientation="fullUser">
            <meta-data android:name="android.app.lib_name" android:value="sugarfall" />
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
        </activity>
    </application>
</manifest>

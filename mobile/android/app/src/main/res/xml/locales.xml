<?xml version="1.0" encoding="utf-8"?>
<!-- The languages that Android's settings offer for the app: one for each file in assets/locales. -->
<locale-config xmlns:android="http://schemas.android.com/apk/res/android">
    <locale android:name="en" />
    <locale android:name="zh-Hans" />
</locale-config>

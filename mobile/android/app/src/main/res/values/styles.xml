<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="sky">#3db4ff</color>
    <style name="Base" parent="@android:style/Theme.Material.Light.NoActionBar.Fullscreen">
        <item name="android:windowBackground">@drawable/launch</item>
    </style>
    <style name="Sugarfall" parent="Base" />
</resources>
